/* The definition of the opaque pc_document, for the files that implement pdfcore.h. */
#ifndef PC_API_ENGINE_H
#define PC_API_ENGINE_H

#include "document/destinations.h"
#include "ink/ink.h"
#include "text/text.h"

/* The last whole page that was read for its spans, in a document that has had formulas. */
typedef struct {
    pc_drawing drawing;
    uint32_t index, parts; /* no parts if it holds no page */
    bool is_wanted;        /* a page has been read with folds */
} pc_kept_page;

struct pc_document {
    pc_budget budget;
    pc_file *file;               /* null until the document is open */
    pc_interpreter *interpreter; /* these three are null until a page is read */
    pc_scene *scene;
    pc_assembler *assembler;
    pc_kept_page kept;
    pc_destinations destinations;
    pc_buffer output; /* holds the pc_bytes that a call returns */
};

/* Starts a call: resets the budget, lets the caches shrink, and empties `output`. False if the call cannot run. */
bool pc_engine_begin(pc_document *doc, double seconds);

#endif
