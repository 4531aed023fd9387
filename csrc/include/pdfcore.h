/* The engine's whole public interface, and all that cffi sees.
 *
 * The cffi build reads this file without its preprocessor lines, so constants are enums.
 * A document serves one call at a time; only pc_document_cancel may run beside another call. */
#ifndef PDFCORE_H
#define PDFCORE_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    PC_OK,
    PC_ERROR_FORMAT,
    PC_ERROR_PASSWORD_MISSING,
    PC_ERROR_PASSWORD_WRONG,
    PC_ERROR_IO,
    PC_ERROR_NO_MEMORY, /* the system refused, as opposed to a limit */
    PC_ERROR_CANCELLED,
    PC_ERROR_INTERRUPTED,
    PC_LIMIT_TIME,
    PC_LIMIT_MEMORY,
    PC_LIMIT_DECODED_BYTES,
    PC_LIMIT_DEPTH,
    PC_LIMIT_OBJECTS,
    PC_LIMIT_GLYPHS,
    PC_LIMIT_PIXELS
} pc_status;

typedef struct {
    uint64_t max_memory;        /* bytes that the document may hold at one time */
    uint64_t max_decoded_bytes; /* bytes that one call may decode or interpret */
    uint32_t max_depth;         /* nesting of arrays, dictionaries, forms and trees */
    uint32_t max_objects;       /* entries of the cross-reference table */
    uint32_t max_glyphs;        /* glyphs on one page */
} pc_limits;

typedef struct {
    const char *code;    /* a stable identifier in snake case */
    char message[160];   /* may quote bytes of the file, so it need not be valid UTF-8 */
    int32_t page_number; /* -1 for the document as a whole */
    uint8_t lost;        /* content is missing from the result, as opposed to repaired */
} pc_warning;

typedef struct {
    uint32_t page_count;
    uint8_t version_major, version_minor; /* from the header */
    uint8_t is_encrypted;
} pc_document_info;

/* The error message and the warnings of the last call. It lives, at one address, as long as its document. */
typedef struct {
    pc_document_info info; /* as of opening */
    char message[160];     /* the cause, if the call failed */
    uint32_t warning_count;
    pc_warning warnings[32];
} pc_report;

/* Bytes that belong to the document, valid until its next call. */
typedef struct {
    const uint8_t *data;
    size_t size;
} pc_bytes;

typedef struct {
    float x0, y0, x1, y1;
} pc_box;

/* ---- Documents. Every `seconds` bounds that call; a negative value means no bound. ---- */

typedef struct pc_document pc_document;

typedef struct {
    int fd;                /* read at offsets and never closed; -1 to read `data` */
    const uint8_t *data;   /* borrowed until pc_document_free */
    size_t size;           /* of `data` */
    const char *passwords; /* spellings of the user's password, each ended by a NUL */
    uint32_t password_count;
} pc_input;

typedef struct {
    uint32_t object_number; /* of the page's dictionary; 0 if that is a direct object */
    int32_t rotation;       /* 0, 90, 180 or 270, clockwise */
    double width, height;   /* of the visible page, in points */
    double to_page[6];      /* user space to the page's frame: origin top left, y down */
} pc_page_frame;

typedef struct pc_page_content pc_page_content;
typedef enum { PC_SINK_HAS_ROOM, PC_SINK_FULL, PC_SINK_FAILED } pc_sink_reply;

/* What the engine calls back, with the document's `context`. Either may be null. */
typedef struct {
    /* Is polled a few times a second during a long call; non-zero stops it with PC_ERROR_INTERRUPTED. */
    int (*is_interrupted)(uintptr_t context);
    /* Takes a page of pc_pages_read, which is valid until it returns. It fails only for lack of memory. */
    pc_sink_reply (*take_page)(uintptr_t context, uint32_t index, const pc_page_content *content);
} pc_callbacks;

pc_document *pc_document_new(const pc_limits *limits, const pc_callbacks *callbacks, uintptr_t context);
/* What it learns of the file goes to the report's `info`. */
pc_status pc_document_open(pc_document *doc, double seconds, const pc_input *input);
/* The same for the file behind a descriptor, with no password. A short document notices the cost of a pc_input. */
pc_status pc_document_open_file(pc_document *doc, double seconds, int fd);
void pc_document_free(pc_document *doc);
const pc_report *pc_document_report(const pc_document *doc);
/* Stops the running call, and every later one, with PC_ERROR_CANCELLED. */
void pc_document_cancel(pc_document *doc);
/* Fails, as every call does, if the file has been written to since it was opened. */
pc_status pc_document_check(pc_document *doc, double seconds);

pc_status pc_page_get_frame(pc_document *doc, double seconds, uint32_t index, pc_page_frame *frame);

/* ---- The object graph, for the parts of the catalog that Python reads. ---- */

/* Objects are passed to Python as bytes in the machine's order: each is a uint32 object number, then one value. A value
 * is a one-byte tag, then the payload that the tag's comment gives. Counts and object numbers are uint32. */
typedef enum {
    PC_TAG_NULL,
    PC_TAG_FALSE,
    PC_TAG_TRUE,
    PC_TAG_INTEGER,   /* an int64 */
    PC_TAG_REAL,      /* a double */
    PC_TAG_NAME,      /* a count, and that many bytes */
    PC_TAG_STRING,    /* a count, and that many bytes */
    PC_TAG_ARRAY,     /* a count, and that many values */
    PC_TAG_DICT,      /* a count, and that many pairs of a name and a value */
    PC_TAG_REFERENCE, /* an object number */
    PC_TAG_STREAM     /* its object number, and its dictionary as a value */
} pc_tag;

typedef enum { PC_START_OBJECT, PC_START_PAGE, PC_START_CATALOG, PC_START_TRAILER } pc_graph_start;

/* Serializes one object as number 0: the object numbered `which`, the page of that index, the catalog or the trailer.
 * To save calls, a batch of the objects that it refers to comes after it. `follow` lists the keys whose references are
 * prefetched, with a space around each: " First Next ". */
pc_status pc_graph_read(pc_document *doc, double seconds, pc_graph_start start, uint32_t which, const char *follow,
                        pc_bytes *objects);
/* Decodes the stream in an object. Fails with PC_ERROR_FORMAT if it is no stream, or cannot be decoded. */
pc_status pc_graph_read_stream(pc_document *doc, double seconds, uint32_t number, pc_bytes *data);
/* The uint32 object number of each page. */
pc_status pc_graph_page_numbers(pc_document *doc, double seconds, pc_bytes *numbers);

/* Each of these writes one array of rows, as object 0. A row ends in five values that say where it leads, any of them
 * null: the page's index, the destination's name, x and y in that page's frame, and an action that is no GoTo. */
pc_status pc_read_outline(pc_document *doc, double seconds, pc_bytes *rows); /* title, level, ... */
/* A link's row starts with x0, y0, x1, y1. With `only_uris`, only links to a URI are listed, and the URI replaces the
 * five values. */
pc_status pc_read_links(pc_document *doc, double seconds, uint32_t index, int only_uris, pc_bytes *rows);

/* ---- The structure tree. ---- */

/* A name or a text string, in the `text` of a pc_structure. */
typedef struct {
    uint64_t start, length;
    pc_tag tag; /* PC_TAG_NAME, PC_TAG_STRING, or PC_TAG_NULL for none */
} pc_structure_text;

typedef struct {
    pc_structure_text alt, actual_text, language;
    uint32_t role;  /* an index in `roles` */
    int32_t parent; /* an earlier node, or -1 */
    uint32_t row_span, col_span;
} pc_structure_node;

typedef struct {
    int64_t mcid;
    uint32_t node, page_index;
} pc_structure_content;

typedef struct {
    pc_bytes nodes, contents, roles; /* arrays of the two records above, and of pc_structure_text */
    pc_bytes text;
    uint8_t is_whole;
    uint8_t has_tables; /* or parts of them, whether listed or not */
} pc_structure;

/* Reads the tree, depth first. Of a table with more rows than `most_rows`, only the first and the last kid are read. If
 * `roles` is not null, only the elements with one of them are listed, with all under them: " H1 H2 ". */
pc_status pc_read_structure(pc_document *doc, double seconds, uint32_t most_rows, const char *roles,
                            pc_structure *structure);

/* ---- Images. ---- */

typedef struct {
    uint32_t object_number; /* 0 for an inline image */
    pc_bytes inline_source; /* from after BI up to EI */
    uint32_t page_index;    /* of the page that draws the image */
    uint32_t owner;         /* the form whose resources name the colour space; 0 for the page */
    uint64_t max_pixels;
} pc_image_source;

/* The codings that the engine leaves to its caller. */
typedef enum { PC_CODING_NONE, PC_CODING_JPEG, PC_CODING_JPEG_2000, PC_CODING_JBIG2 } pc_image_coding;

typedef struct {
    uint32_t width, height;
    uint32_t components;     /* of the colour space; 0 if the image names none */
    uint32_t mask;           /* the object number of the soft mask or stencil mask, or 0 */
    uint32_t jbig2_globals;  /* an object number, or 0 */
    int32_t color_transform; /* of JPEG data; -1 if the image does not say */
    pc_image_coding coding;
    uint8_t has_device_colors; /* gray, RGB or CMYK, with no colour key, and a Decode array that at most inverts */
    uint8_t is_inverted;
    uint8_t is_indexed;
    uint8_t has_alpha_in_data; /* JPEG 2000 data carries the soft mask */
} pc_image_info;

/* A bitmap: rows from the top, with a byte for each channel of each pixel. */
typedef struct {
    uint32_t width, height, channels;
    pc_bytes bytes;
} pc_raster;

/* Reads an image's dictionary, and in `coded` any data that the caller must decode; empty for PC_CODING_NONE. */
pc_status pc_image_describe(pc_document *doc, double seconds, const pc_image_source *source, pc_image_info *info,
                            pc_bytes *coded);
/* Gives gray or RGB pixels, with one more channel if some may be transparent. `samples` is what the caller made of the
 * coded data, and null for PC_CODING_NONE. `mask` is this function's result for the image's mask, or null. */
pc_status pc_image_decode(pc_document *doc, double seconds, const pc_image_source *source, const pc_raster *samples,
                          const pc_raster *mask, pc_raster *pixels);

/* ---- The content of a page. Boxes are in the page's frame; text is UTF-8, named by its place in `text`. ---- */

enum {
    PC_READ_SEGMENTS = 1,
    PC_READ_WORDS = 2, /* these three need PC_READ_SEGMENTS */
    PC_READ_SPANS = 4,
    PC_READ_CHARS = 8,
    PC_READ_SHAPES = 16,        /* spans need them to know of underlines */
    PC_READ_COLORS = 32,        /* without it every colour is -1 */
    PC_READ_NO_DRAWN_TEXT = 64, /* only the request's placed text counts */
    PC_READ_NO_HIDDEN_TEXT = 128,
    PC_READ_NO_PICTURES = 256, /* leaves out the images and shapes that the placed text was read from */
    PC_READ_SYMBOLS = 512,     /* by itself, with no other part */
    PC_READ_PATHS = 1024
};

/* Text from elsewhere, such as OCR, that joins the page's own. */
typedef struct {
    float x, y;     /* where its baseline starts */
    float rotation; /* degrees clockwise */
    float width, size;
    float confidence;
    uint8_t is_bold;
    uint32_t first, length; /* in `placed_characters`, in logical order */
} pc_placed_text;

/* Glyphs of upright text that are read as one word, as those of a formula are while the page is laid out. */
typedef struct {
    uint32_t first, end; /* as in pc_symbol */
    pc_box box;          /* of the word */
    float baseline, size;
    uint32_t font;
    uint32_t start, length; /* in `placed_characters`; with no length, the glyphs are only left out */
} pc_fold;

/* A pc_char that is to be read as if it had not been drawn. */
typedef struct {
    uint32_t character, run_id;
    pc_box box;
} pc_left_out_char;

typedef struct {
    uint32_t parts;    /* PC_READ_... */
    float word_margin; /* the widest gap inside a word, in font sizes */
    uint8_t has_clip;
    pc_box clip; /* only the glyphs whose centre lies in it are read; lines and rectangles are cut to it */
    const pc_placed_text *placed;
    const uint32_t *placed_characters;
    const pc_box *placed_rules; /* the lines that a scan shows, which join the shapes */
    const pc_fold *folds;       /* in the order of drawing */
    const pc_box *folded_rules; /* the bars of their formulas, which are left out */
    uint32_t placed_count, placed_rule_count, fold_count, folded_rule_count;
    const pc_left_out_char *left_out_chars;
    const uint32_t *left_out_paths, *left_out_images; /* by their `order`, ascending; their paint still hides text */
    uint32_t left_out_char_count, left_out_path_count, left_out_image_count;
} pc_page_request;

typedef struct {
    uint32_t start, length;
} pc_range;

typedef struct {
    pc_range name, resource_name;
    uint16_t weight;
    uint8_t bold_source; /* 0 if not bold; 1 by its name, 2 by its flags, 3 by its weight */
    uint8_t italic, fixed_pitch, advance_known;
    uint32_t shown, recovered, guessed, unmapped; /* codes on this page; the guessed are among the recovered */
    float height;                                 /* of its boxes, in ems */
    float stated_ascent, stated_descent; /* in ems, both positive, as its descriptor has them; -1 if it has none */
    uint8_t face;                        /* 4 each for Courier, Helvetica and Times; Symbol, ZapfDingbats, none */
    uint8_t serif;
} pc_page_font;

typedef struct {
    float red, green, blue;
} pc_color;

enum {
    PC_STYLE_HIDDEN = 1, /* painted with nothing, clipped away, covered, or in the colour of its backdrop */
    PC_STYLE_PAINTED_BOLD = 2,
    PC_STYLE_UNDERLINE = 4,
    PC_STYLE_STRIKEOUT = 8,
    PC_STYLE_ARTIFACT = 16,   /* marked by its producer as no part of the content */
    PC_STYLE_ANNOTATION = 32, /* from a form field or another annotation */
    PC_STYLE_TEXT_LAYER = 64, /* hidden, but it says what a scan or some curves show */
    PC_STYLE_WATERMARK = 128,
    PC_STYLE_PAINTED_OUT = 256, /* its hidden glyphs are covered, or have the colour of their backdrop */
    PC_STYLE_STAMP = 512,       /* slanted, and large or across other text */
    PC_STYLE_RAISED = 1024, /* a superscript, whatever its size and baseline; with the next flag, no script at all */
    PC_STYLE_LOWERED = 2048
};

typedef struct {
    uint32_t font;        /* in `fonts` */
    float size;           /* the height of an em, in points */
    float rotation;       /* degrees clockwise */
    int32_t fill, stroke; /* in `colors`, or -1 */
    int32_t mcid;         /* or -1 */
    float confidence;     /* of placed text, or -1 */
    uint32_t flags;       /* PC_STYLE_... */
} pc_style;

typedef struct {
    uint32_t character;
    pc_box box;
    float size, rotation;
    uint32_t font;
    int32_t fill, stroke;
    uint32_t run_id;
    int32_t mcid;
    uint8_t bold, italic, visible;
} pc_char;

/* A word or a span. A word has the style of its first character. */
typedef struct {
    pc_range text;
    pc_box box;
    pc_style style;
    float baseline_shift;
    float x, y; /* of a span: where its baseline starts */
} pc_piece;

/* Text on one baseline with no wide gap in it: a line, a table's cell, or a part of either. */
typedef struct {
    pc_range text, words, spans, chars; /* the last three have a length only if they were asked for */
    pc_box box;
    pc_style style;              /* of most of its text */
    float left, right, baseline; /* on the page turned back by `angle`, where it reads upright */
    uint16_t angle;              /* whole degrees clockwise, shared by all text that runs about the same way */
    uint8_t right_to_left;
    uint8_t ends_in_space; /* a space was drawn after it, at the end of its line */
    uint32_t word_count;
    uint32_t drawn; /* its place in the order of drawing */
} pc_segment;

/* What formulas are parsed from: a sign, or a run of letters or of digits. With no text it is a stretch of glyphs that
 * are hidden or turned, or with no glyphs either a thin, level rule or a small stroke. */
typedef struct {
    pc_range text;       /* for a glyph that the font does not explain, U+FFFD and its name */
    uint32_t first, end; /* counts the page's glyphs in the order of drawing */
    pc_box box;          /* as wide as its advance; as high as its outline if `is_measured`, and else flat */
    float baseline, size;
    uint32_t font;
    uint8_t is_measured, is_bold, is_italic;
    uint8_t is_stroke; /* a slanted line, a curve or a polygon */
} pc_symbol;

typedef enum { PC_SHAPE_LINE, PC_SHAPE_RECT, PC_SHAPE_CURVE } pc_shape_kind;

typedef struct {
    float x, y;
    uint8_t is_control; /* of a Bezier curve */
} pc_point;

typedef struct {
    pc_shape_kind kind;
    pc_box box;      /* for a line: its start and its end, in that order */
    pc_box visible;  /* the part of its bounds inside the clip */
    pc_range points; /* of a curve */
    float line_width;
    int32_t fill, stroke; /* in `colors`; -1 for a pattern, or if not painted */
    uint8_t filled, stroked;
} pc_shape;

/* A move and a line have one step, and a curve three. A rectangle has its four corners, and the first again. The step
 * of a close is at the start of its subpath. */
typedef enum { PC_VERB_MOVE, PC_VERB_LINE, PC_VERB_CURVE, PC_VERB_RECT, PC_VERB_CLOSE } pc_verb;

typedef struct {
    float x, y;
    pc_verb verb;
} pc_path_step;

/* A path as one operator painted it. Lengths are in points. */
typedef struct {
    pc_box box; /* around its steps */
    pc_range steps, dashes;
    uint32_t order; /* counts the page's painted paths */
    float line_width, dash_phase, fill_alpha, stroke_alpha;
    int32_t fill, stroke; /* as in pc_shape */
    uint8_t filled, stroked, is_even_odd, cap, join;
} pc_painted_path;

typedef struct {
    pc_box box;
    pc_box visible; /* the part of it inside the clip */
    uint32_t width, height;
    uint32_t object_number; /* 0 for an inline image */
    uint32_t owner;         /* the form whose resources an inline image uses; 0 for the page */
    pc_range source;        /* of an inline image, in `text`: the bytes between BI and EI */
    uint32_t order;         /* counts the page's images */
    int32_t mcid;
    uint8_t is_mask;
    uint8_t is_gray; /* told only of an image that is large enough to be a scan */
} pc_drawn_image;

/* Totals for a page, which are counted whatever parts are read. */
typedef struct {
    uint32_t glyphs, unmapped_glyphs;
    uint32_t hidden_glyphs; /* painted with nothing, as in the text layer of a scan */
    uint32_t placed_words;  /* of the request */
    uint32_t annotations;   /* links among them */
    uint32_t painted_paths;
    uint32_t filled_outlines; /* filled subpaths with a curve, or with more sides than a rectangle */
} pc_page_counts;

/* Text in one plane never joins that of another. The body holds all that is seen or is a scan's text layer, but for
 * watermarks. */
typedef enum { PC_PLANE_BODY, PC_PLANE_WATERMARK, PC_PLANE_HIDDEN } pc_plane;

/* The arrays of a page. They belong to the document, and are valid until its next call. Segments are in order of plane,
 * then angle, then top to bottom. */
struct pc_page_content {
    pc_page_frame frame;
    pc_page_counts counts;
    const uint8_t *text;
    const pc_page_font *fonts;
    const pc_color *colors;
    const pc_segment *segments;
    const pc_piece *words, *spans;
    const pc_char *chars;
    const pc_shape *shapes;
    const pc_point *points;
    const pc_painted_path *paths;
    const pc_path_step *steps;
    const float *dashes;
    const pc_drawn_image *images;
    const pc_symbol *symbols; /* in the order of drawing, and then the rules and strokes */
    size_t text_count, fonts_count, colors_count, segments_count, words_count, spans_count, chars_count;
    size_t shapes_count, points_count, paths_count, steps_count, dashes_count, images_count, symbols_count;
    size_t plane_ends[3]; /* in `segments`, for each pc_plane */
};

pc_status pc_page_read(pc_document *doc, double seconds, uint32_t index, const pc_page_request *request,
                       pc_page_content *content);

/* Reads pages from `first` on, and gives each to `take_page`. It may end before `count` of them: after a page with a
 * warning and at one that fails, so that the report is about one page; when the sink is full; and after 10 ms. */
pc_status pc_pages_read(pc_document *doc, double seconds, uint32_t first, uint32_t count,
                        const pc_page_request *request);

#endif
