/* Tells whether a drop cap is a word by itself, as in "A survey", or starts one, as in "About". The page often draws no
 * space after it, so only the words can tell. */
#include "text/assembler.h"

enum { LONGEST_WORD = 24, SHORTEST_PROOF = 3 }; /* letters; a shorter stretch may stand alone by chance */

/* Lists of the starts of English text, each after a space. An underscore stands for the end of a word. */
static const char *const SYLLABLE_STARTS =
    " ba be bi bl bo br bu by ca ce ch ci cl co cr cu cy da de di do dr du dw dy eu fa fe fi fl fo fr fu ga ge gh gi"
    " gl go gr gu ha he hi ho hu hy ja je ji jo ju ka ke ki kn ko la le li lo lu ly ma me mi mo mu my na ne ni no nu"
    " one_ pa pe ph pi pl po pr psy pu qu ra re rh ri ro ru sa sc se sh si sk sl sm sn so sp sq st su sw sy ta te th"
    " ti to tr tu tw ty uni use va ve vi vo vu wa we wh wi wo wr ya ye yi yo ze zo";
/* The words that start with "a" and one of those, less their "a". */
static const char *const WORDS_WITH_A =
    " bandon berd bide bilities bility ble_ bolish borig bort bout_ bove braham brupt bund bus_ buse busi cadem"
    " cadia ce_ che_ chiev cid coust cquai cquir cquis cre_ cres_ crobat cross_ cryl dam_ dams dapt delaide dequa"
    " doles dop dor drian dult fraid fric gain ge_ ged_ genc genda gent_ gents ges_ gil ging go_ gony gre_ gree_"
    " greed greeing greem grees gricu head_ kin_ labam lan_ larm las_ lask lert lex lgebra li_ lice_ lien lign like_"
    " live_ lone_ long_a long_it long_th long_with longside lumin lumn manda_ mateur maz mend meri mid_ midst mong"
    " mount_ mounts mus_ muse_ musem musing my_ nalog naly natom necd nim nomal nonym nother pache part_ partheid"
    " partm pe_ perture pex pocal pol_ polo pril quari quat ra_ rab_ rabi re_ rea_ reas_ rena ris_ rise rise_ rist"
    " rith rizo rose_ round_ scend scent scer sh_ shame shes shle sia side_ sk_ sked sking sks_ sleep_ spect_ spects"
    " spir_ spirat spire spirin steroid sthma stonis str_ strol stron_ stronau strono sylum te_ then thlet tom_"
    " tomic toms top_ vail valan vec_ venue verag via void wake_ wakening ward_ warded wards ware_ waren way_ wesome";
/* The words that often follow "I". */
static const char *const AFTER_I =
    " adm agr also always am_ arr ask be bo brought ca come confe cou could did do_ don_ dou dr en f ga go_ got gr"
    " gu h j k la le lea li lo mad may mea met_ mi mov mu nee never now_ oft once owe own_ rea rec rem said sat_"
    " saw_ say see sh sp stand_ star stay sti sto su ta thi tho tol too tr u visit vot wa we wi wo wr";
static const char *const WORDS_WITH_I = " f_ lle lli tal";

static uint32_t folded(const pc_glyph *glyph) {
    uint32_t character = pc_character(glyph);
    return character - 'A' < 26 ? character | 0x20 : character;
}

static bool is_capital(const pc_glyph *glyph) {
    return pc_class_of(pc_character(glyph)) == PC_CLASS_CAPITAL;
}

static bool is_letter(const pc_glyph *glyph) {
    return pc_class_of(pc_character(glyph)) == PC_CLASS_LETTER || is_capital(glyph);
}

static const pc_glyph *end_of_word(const pc_glyph *first, const pc_glyph *stop) {
    const pc_glyph *end = first;
    while (end < stop && is_letter(end) && (end == first || !(end->text & PC_GLYPH_STARTS_WORD))) end++;
    return end;
}

static bool spells(const pc_glyph *first, const pc_glyph *end, const uint32_t *letters, size_t length) {
    if ((size_t)(end - first) != length) return false;
    while (first < end && folded(first) == *letters) first++, letters++;
    return first == end;
}

/* True if the word stands on the page. The first of each run is passed over, as it may be the rest of a word. */
static bool page_has(pc_assembler *as, const uint32_t *letters, size_t length) {
    const pc_glyph *glyphs = as->drawing->glyphs.items;
    for (const pc_text_run *run = as->runs.items; run != PC_END(as->runs); run++) {
        if (!pc_tick(as->budget, 4 * (size_t)(run->end - run->first))) break;
        const pc_glyph *stop = glyphs + run->end;
        for (const pc_glyph *first = end_of_word(glyphs + run->first, stop), *end; first < stop;
             first = PC_MAX(end, first + 1))
            if (spells(first, end = end_of_word(first, stop), letters, length)) return true;
    }
    return false;
}

static bool starts_with(const pc_glyph *glyph, const pc_glyph *stop, const char *entry) {
    for (bool is_first = true; *entry > ' '; entry++) {
        bool ends = glyph == stop || !is_letter(glyph) || (!is_first && glyph->text & PC_GLYPH_STARTS_WORD);
        if (*entry == '_' ? !ends : ends || folded(glyph++) != (uint32_t)*entry) return false;
        is_first = *entry == '_';
    }
    return true;
}

static bool starts_with_any(const pc_glyph *glyph, const pc_glyph *stop, const char *list) {
    while ((list = strchr(list, ' ')))
        if (starts_with(glyph, stop, ++list)) return true;
    return false;
}

bool pc_drop_cap_is_word(pc_assembler *as, const pc_glyph *cap, const pc_glyph *next, const pc_glyph *stop) {
    const uint16_t *one_letter_word = u"AEIOUWYZÀÉÈЯАВИКОСУ";
    while (*one_letter_word && *one_letter_word != pc_character(cap)) one_letter_word++;
    if (!*one_letter_word) return false;
    const pc_glyph *end = end_of_word(next, stop);
    if (end == next) return pc_class_of(pc_character(next)) == PC_CLASS_DIGIT;
    if (end - next > 1 && is_capital(next) && !is_capital(next + 1)) return true;
    if (end - next > LONGEST_WORD || as->drop_caps_left == 0) return false;
    as->drop_caps_left--;
    uint32_t letters[LONGEST_WORD + 1] = {folded(cap)};
    size_t length = 1;
    for (const pc_glyph *glyph = next; glyph < end; glyph++) letters[length++] = folded(glyph);
    if (page_has(as, letters, length)) return false;
    if (!page_has(as, (const uint32_t[]){'t', 'h', 'e'}, 3))
        return length > SHORTEST_PROOF && page_has(as, letters + 1, length - 1);
    if (letters[0] == 'a')
        return starts_with_any(next, stop, SYLLABLE_STARTS) && !starts_with_any(next, stop, WORDS_WITH_A);
    return letters[0] == 'i' && starts_with_any(next, stop, AFTER_I) && !starts_with_any(next, stop, WORDS_WITH_I);
}
