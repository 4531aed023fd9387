/* Reads a font's weight, slant, pitch, standard face and heights from its name and descriptor. */
#include "font/mapping.h"

enum {
    SUBSET_PREFIX = 6,
    LONGEST_NAME = 127, /* ISO 32000-1, annex C */
    NORMAL_WEIGHT = 400,
    BOLD_WEIGHT = 700,
    LIGHTEST_BOLD = 600,
};

/* In ems. Descriptors often give the font's whole bounding box, zero, or units of 1/2048 em. */
static const double LEAST_ASCENT = 0.5, MOST_ASCENT = 1.25, USUAL_ASCENT = 0.8;
static const double LEAST_DESCENT = 0.05, MOST_DESCENT = 0.5, USUAL_DESCENT = 0.2;

/* Names are matched in lower case and without their spaces, against patterns: lists of parts such as "^cmbx", "bold" or
 * "-bd$", each of which may be tied to the start or the end of the name. */
typedef char part[20];
enum { MOST_PARTS = 17, FILTER_BITS = 10 };

typedef struct {
    char text[LONGEST_NAME + 4];       /* "^name$" */
    uint8_t triples[1 << FILTER_BITS]; /* a filter of the runs of three bytes in `text`, which rules most parts out */
} folded_name;

static const struct {
    uint16_t weight;
    part pattern[MOST_PARTS];
} WEIGHTS[] = {
    {600,
     {"semibold", "demibold", "-demi", "demi$", "demiital", "demiobl", "-sb$", "semibd", "-semi$", "-smbd", "-sbold",
      "-sembd", "-w6"}},
    {800, {"extrabold", "ultrabold", "heavy", "-w8"}},
    {900, {"black$", "black-", "black,", "blackital", "blackobl", "blackcond", "-black", "-blk", "-w9"}},
    {700,
     {"bold", "-bd", ",bd", "bd$", "bdit", "-w7", "-b$", "-bi$", "^nimbusromno9l-medi", "^txb", "^rtxb", "^pxb",
      "^linlibertinetb", "^linbiolinumtb"}},
    {700,
     {"^cmbx", "^cmb1", "^cmbsy", "^cmmib", "^cmssbx", "^cmssdc", "^sfbx", "^sfbi", "^sfbl", "^sfsx", "^sfrb", "^ecbx",
      "^ecbi", "^ecsx", "^csbx", "^eufb", "^eurb"}},
    {700, {"^linlibertineob", "^linbiolinumob"}},
    {500, {"medium", "-medi", "-med$", "-md$", "-mdit"}},
    {200, {"extralight", "ultralight"}},
    {300, {"light"}},
    {100, {"-thin"}},
};
static const part ITALIC[] = {"ital",    "obli",   "slant",  "kursiv", "-it$",           "boldit", "bdit",
                              "lightit", "-i$",    "-bi$",   "^cmti",  "^cmmi",          "^cmsl",  "^cmbxti",
                              "^cmbxsl", "^cmitt", "^cmssi", "^sfti",  "^sfsl",          "^sfbi",  "^sfsi",
                              "^sfit",   "^ecti",  "^ecsl",  "^ecbi",  "^linlibertineti"};
static const part FIXED_PITCH[] = {"courier", "mono$",   "mono-",  "mono,",      "monob",   "monoi",    "monor",
                                   "monol",   "monos",   "mono1",  "mono8",      "mono9",   "monocjk",  "nimbusmon",
                                   "consol",  "menlo",   "monaco", "typewriter", "codepro", "firacode", "^cmtt",
                                   "^cmitt",  "^cmsltt", "^sftt",  "^ectt",      "^txtt"};
/* The system fonts for Simplified Chinese. Their own names hold the ideograph song, hei, kai, ti, li, yuan or wei, here
 * in GBK and then in UTF-8. */
static const part CHINESE[] = {
    "simsun",       "simhei",       "simkai",       "simfang",      "^simli",       "^simyou",
    "kaiti",        "fangsong",     "songti",       "heiti",        "yahei",        "dengxian",
    "^lisu",        "^youyuan",     "^stsong",      "^stzhongs",    "^stxihei",     "^stxingkai",
    "^stxinwei",    "^stliti",      "gb2312",       "gbk$",         "\xCB\xCE",     "\xBA\xDA",
    "\xBF\xAC",     "\xCC\xE5",     "\xC1\xA5",     "\xD4\xB2",     "\xCE\xBA",     "\xE5\xAE\x8B",
    "\xE9\xBB\x91", "\xE6\xA5\xB7", "\xE4\xBD\x93", "\xE9\x9A\xB6", "\xE5\x9C\x86", "\xE9\xAD\x8F"};

/* Hashes three bytes. A fourth must be there to be read. */
PC_INLINE uint32_t triple_hash(const char *at) {
    const uint8_t *bytes = (const uint8_t *)at;
    uint32_t word = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return word * (0x9E3779u << 8) >> (32 - FILTER_BITS);
}

static void fold(const char *name, folded_name *folded) {
    *folded = (folded_name){.text = "^"};
    size_t length = 1;
    for (; *name && length <= LONGEST_NAME; name++)
        if (*name != ' ') folded->text[length++] = *name >= 'A' && *name <= 'Z' ? *name + 'a' - 'A' : *name;
    folded->text[length++] = '$';
    for (size_t i = 0; i + 3 <= length; i++) folded->triples[triple_hash(folded->text + i)] = true;
}

/* A pattern ends after `count` parts, or at an empty one. */
static bool matches(const folded_name *name, const part *parts, size_t count) {
    for (size_t i = 0; i < count && parts[i][0]; i++)
        if ((name->triples[triple_hash(parts[i])] || !parts[i][2]) && strstr(name->text, parts[i])) return true;
    return false;
}
#define MATCHES(name, pattern) matches(name, pattern, PC_COUNT(pattern))
#define HAS_ANY(name, ...) MATCHES(name, ((const part[]){__VA_ARGS__}))

static const char *without_subset_prefix(const char *name) {
    size_t capitals = 0;
    while (name[capitals] >= 'A' && name[capitals] <= 'Z') capitals++;
    return capitals == SUBSET_PREFIX && name[capitals] == '+' ? name + capitals + 1 : name;
}

static const char *name_of(pc_file *file, const pc_object *dict, const char *key) {
    const pc_object *name = pc_get(file, dict, key);
    return pc_type_of(name) == PC_STRING ? (const char *)name->bytes : pc_name(name);
}

static void read_weight(pc_font *font, const folded_name *name, double stated) {
    font->weight = NORMAL_WEIGHT;
    for (size_t i = 0; i < PC_COUNT(WEIGHTS) && font->weight == NORMAL_WEIGHT; i++)
        if (MATCHES(name, WEIGHTS[i].pattern)) font->weight = WEIGHTS[i].weight;
    if (font->weight >= LIGHTEST_BOLD) {
        font->bold_source = PC_BOLD_NAME;
        return;
    }
    if (stated >= 100 && stated <= 900) font->weight = (uint16_t)stated;
    if (font->mapping->flags & PC_FLAG_FORCE_BOLD) {
        font->bold_source = PC_BOLD_FLAGS;
        font->weight = PC_MAX(font->weight, BOLD_WEIGHT);
    } else if (font->weight >= LIGHTEST_BOLD) {
        font->bold_source = PC_BOLD_WEIGHT;
    }
}

/* The standard face that a font is, or that has the same widths. */
static pc_face face_of(const pc_font *font, const folded_name *name) {
    if (HAS_ANY(name, "^symbol$", "^symbol,", "^symbol-", "^symbolmt", "^symbolps", "^standardsym"))
        return PC_FACE_SYMBOL;
    if (HAS_ANY(name, "zapfdingbats", "^dingbats")) return PC_FACE_DINGBATS;
    unsigned style = (font->bold_source == PC_BOLD_NAME) + 2u * font->italic;
    if (HAS_ANY(name, "^courier", "^cour$", "^liberationmono", "^nimbusmon")) return PC_FACE_COURIER + style;
    if (HAS_ANY(name, "^times", "^tiro$", "^liberationserif", "^nimbusrom")) return PC_FACE_TIMES + style;
    if (HAS_ANY(name, "^helv", "^arial", "^liberationsans", "^nimbussan") && !HAS_ANY(name, "narrow", "cond", "black"))
        return PC_FACE_HELVETICA + style;
    return PC_FACE_NONE;
}

static pc_encoding symbols_of(pc_face face, const folded_name *name) {
    if (face == PC_FACE_SYMBOL) return PC_ENCODING_SYMBOL;
    if (face == PC_FACE_DINGBATS) return PC_ENCODING_DINGBATS;
    if (!HAS_ANY(name, "^wingdings") || HAS_ANY(name, "dings3", "dings-3")) return PC_ENCODING_NONE;
    return HAS_ANY(name, "dings2", "dings-2") ? PC_ENCODING_WINGDINGS_2 : PC_ENCODING_WINGDINGS;
}

static void read_heights(pc_font *font, pc_file *file, const pc_object *descriptor) {
    pc_face face = font->mapping->face;
    pc_face_metrics standard = face == PC_FACE_NONE ? (pc_face_metrics){0} : pc_faces[face];
    double ascent = pc_number(pc_get(file, descriptor, "Ascent"), standard.ascent) * PC_GLYPH_UNIT;
    double descent = fabs(pc_number(pc_get(file, descriptor, "Descent"), standard.descent)) * PC_GLYPH_UNIT;
    font->ascent = (float)(ascent >= LEAST_ASCENT && ascent <= MOST_ASCENT ? ascent : USUAL_ASCENT);
    font->descent = (float)(descent >= LEAST_DESCENT && descent <= MOST_DESCENT ? descent : USUAL_DESCENT);
    font->stated_ascent = pc_dict_of(descriptor) ? (float)fabs(ascent) : -1;
    font->stated_descent = pc_dict_of(descriptor) ? (float)descent : -1;
}

void pc_style_load(pc_font *font, const pc_object *dict) {
    pc_font_mapping *mapping = font->mapping;
    pc_file *file = mapping->store->file;
    /* A Type 0 font's own name has that of its CMap appended. */
    const pc_object *descendant = pc_descendant_of(file, dict),
                    *descriptor = pc_get(file, descendant, "FontDescriptor");
    const char *name = name_of(file, descendant, "BaseFont");
    if (!*name) name = name_of(file, dict, "BaseFont");
    if (!*name) name = name_of(file, descriptor, "FontName");
    name = without_subset_prefix(name);
    size_t length = 0;
    while (length < LONGEST_NAME && name[length]) length++;
    char *copy = pc_arena_zeroed(&mapping->store->arena, length + 1);
    font->name = copy ? memcpy(copy, name, length) : "";

    folded_name folded;
    fold(name, &folded);
    mapping->flags = (uint32_t)pc_integer(pc_get(file, descriptor, "Flags"), 0);
    read_weight(font, &folded, pc_number(pc_get(file, descriptor, "FontWeight"), 0));
    bool slanted = fabs(pc_number(pc_get(file, descriptor, "ItalicAngle"), 0)) >= 1;
    font->italic = mapping->flags & PC_FLAG_ITALIC || slanted || MATCHES(&folded, ITALIC);
    font->fixed_pitch = mapping->flags & PC_FLAG_FIXED_PITCH || MATCHES(&folded, FIXED_PITCH);
    mapping->face = face_of(font, &folded);
    font->face = (uint8_t)mapping->face;
    font->serif = mapping->flags & PC_FLAG_SERIF || (font->face >= PC_FACE_TIMES && font->face < PC_FACE_SYMBOL);
    mapping->symbols = symbols_of(mapping->face, &folded);
    mapping->has_chinese_name =
        descendant == dict && mapping->face == PC_FACE_NONE && !mapping->to_unicode && MATCHES(&folded, CHINESE);
    font->em = 1;
    read_heights(font, file, descriptor);
}
