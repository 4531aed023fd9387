/* Opening and closing a file, and what happens between calls. */
#include "document/file.h"

enum {
    MOST_JUNK = 1 << 20,  /* before the header; any other large file is refused without being read */
    HEADERLESS = 1 << 10, /* a file without a header passes if an object starts this early */
};

static bool read_header(pc_file *file, pc_document_info *info) {
    pc_source *source = &file->source;
    if (source->size == 0) return pc_fail(file->budget, PC_ERROR_FORMAT, "the file is empty");
    uint64_t start = pc_source_find(source, 0, MOST_JUNK, "%PDF-");
    info->version_major = 1;
    info->version_minor = 4;
    if (start == MOST_JUNK) {
        if (pc_source_find(source, 0, HEADERLESS, " 0 obj") == HEADERLESS)
            return pc_fail(file->budget, PC_ERROR_FORMAT, "the file is not a PDF: it has no %%PDF header");
        pc_warn(file->budget, "header_missing", "the file has no %%PDF header");
        return true;
    }
    if (start) pc_warn(file->budget, "junk_before_header", "bytes before the %%PDF header were ignored");
    file->origin = start;
    pc_bytes version = pc_source_view(source, start + strlen("%PDF-"), 3);
    if (version.size >= 3 && pc_is_digit(version.data[0]) && version.data[1] == '.' && pc_is_digit(version.data[2])) {
        info->version_major = (uint8_t)(version.data[0] - '0');
        info->version_minor = (uint8_t)(version.data[2] - '0');
    }
    return true;
}

/* Unlocks the file and lists its pages. */
static bool follow_trailer(pc_file *file, const pc_input *input) {
    const pc_object *root = pc_dict_find(&file->trailer, "Root");
    file->root = root ? *root : (pc_object){.type = PC_NULL};
    file->unlocked = false;
    pc_drop_objects(file);
    if (!pc_unlock(file, input)) return false;
    pc_drop_objects(file); /* what was read so far was not decrypted */
    pc_drop_object_streams(file);
    file->unlocked = true;
    return pc_walk_page_tree(file);
}

static bool open_by_scanning(pc_file *file, const pc_input *input) {
    pc_budget *budget = file->budget;
    pc_table_clear(&file->listed);
    file->unlocked = false;
    if (!pc_scan_file(file)) return false;
    pc_warn(budget, "xref_rebuilt", "the cross-reference table is missing or damaged; the file was scanned instead");
    if (file->scan.cut_in_an_object) pc_warn_lost(budget, "file_cut_off", "the file ends in the middle of an object");
    file->trailer = (pc_object){PC_DICT, PC_TRAILER_KEYS, .entries = file->scan.trailer};
    if (follow_trailer(file, input) || pc_recover_pages(file)) return true;
    return pc_fail(budget, PC_ERROR_FORMAT, "no pages can be found: the file is %s",
                   file->scan.cut_off || !file->scan.found.count ? "cut off or damaged" : "damaged");
}

static bool open_file(pc_file *file, const pc_input *input, pc_document_info *info) {
    if (!pc_source_open(&file->source, file->budget, input) || !read_header(file, info)) return false;
    uint32_t warning_count = file->budget->report.warning_count;
    if (pc_read_xref(file) && follow_trailer(file, input)) return true;
    file->budget->report.warning_count = warning_count; /* the rest were about the table that is now given up */
    return open_by_scanning(file, input);
}

/* Warns of a dynamic XFA form or a portfolio, whose pages only tell the user to get another viewer. */
static void warn_of_placeholders(pc_file *file) {
    const pc_object *catalog = pc_file_catalog(file);
    if (pc_boolean(pc_get(file, catalog, "NeedsRendering"), false))
        pc_warn_lost(file->budget, "xfa_form",
                     "it is a dynamic XFA form, of which only the placeholder pages are read");
    if (pc_dict_of(pc_get(file, catalog, "Collection")))
        pc_warn_lost(file->budget, "portfolio",
                     "it is a portfolio, and only its cover is read; extract reads its files");
}

pc_file *pc_file_open(pc_budget *budget, const pc_input *input, pc_document_info *info) {
    pc_file *file = pc_allocate_zeroed(budget, sizeof *file);
    if (!file) return NULL;
    file->budget = file->lasting.budget = file->recent.budget = budget;
    file->listed.arena.budget = file->scan.found.arena.budget = budget;
    if (!open_file(file, input, info)) {
        pc_file_close(file);
        return NULL;
    }
    warn_of_placeholders(file);
    info->page_count = (uint32_t)file->pages.count;
    info->is_encrypted = file->security.encrypted;
    return file;
}

static void drop_scratch(pc_file *file) {
    pc_drop_objects(file);
    pc_drop_object_streams(file);
    pc_vector_free(file->budget, &file->parser_stack);
    for (size_t i = 0; i < PC_COUNT(file->stages); i++) pc_vector_free(file->budget, &file->stages[i]);
}

void pc_file_close(pc_file *file) {
    if (!file) return;
    pc_budget *budget = file->budget;
    drop_scratch(file);
    pc_inflater_free(budget, file->inflater);
    pc_map_free(budget, &file->object_streams.by_offset);
    pc_vector_free(budget, &file->pages);
    pc_vector_free(budget, &file->scan.object_streams);
    pc_table_clear(&file->scan.found);
    pc_table_clear(&file->listed);
    pc_arena_clear(&file->lasting);
    pc_source_close(&file->source);
    pc_release(budget, file, sizeof *file);
}

void pc_file_begin(pc_file *file) {
    pc_status last_outcome = file->budget->status;
    if (last_outcome == PC_LIMIT_MEMORY || last_outcome == PC_ERROR_NO_MEMORY) drop_scratch(file);
    pc_trim_objects(file);
    pc_source_trim(&file->source);
}

bool pc_file_is_unchanged(pc_file *file) {
    return pc_source_check(&file->source);
}

pc_budget *pc_file_budget(const pc_file *file) {
    return file->budget;
}

const pc_object *pc_file_trailer(pc_file *file) {
    return &file->trailer;
}

const pc_object *pc_file_catalog(pc_file *file) {
    return pc_peek_dict(file, &file->root);
}
