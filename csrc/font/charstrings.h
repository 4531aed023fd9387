/* What the charstrings of Type 1 and CFF fonts have in common. Private to this folder. */
#ifndef PC_FONT_CHARSTRINGS_H
#define PC_FONT_CHARSTRINGS_H

#include <math.h>

#include "font/binary.h"

/* Reads an integer of one or two bytes. `first`, from 32 to 254, has been read. */
static inline double read_small_integer(pc_bytes data, size_t *at, uint32_t first) {
    if (first <= 246) return (double)first - 139;
    double magnitude = (first - 247) % 4 * 256 + pc_u8(data, (*at)++) + 108;
    return first <= 250 ? magnitude : -magnitude;
}

/* The height of the current point, and the lowest and highest that were drawn. */
typedef struct {
    double y, bottom, top;
} outline_pen;

#define NEW_PEN ((outline_pen){0, INFINITY, -INFINITY})

/* Draws a line or a curve that ends `rise` higher than it starts. */
static inline void draw(outline_pen *pen, double rise) {
    pen->bottom = PC_MIN(pen->bottom, PC_MIN(pen->y, pen->y + rise));
    pen->top = PC_MAX(pen->top, PC_MAX(pen->y, pen->y + rise));
    pen->y += rise;
}

#endif
