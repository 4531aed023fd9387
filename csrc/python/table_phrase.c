/* Phrase: words of one segment that stand close enough to share a cell. It keeps its fields as the kernels take them,
 * since several of them read each phrase of a table. */
#include "python/table_grid.h"
// clang-format off
#include <structmember.h>
// clang-format on

static void free_phrase(PyObject *self) {
    Py_XDECREF(((pc_phrase_object *)self)->text);
    pc_free_object(self);
}

static bool is_phrase_type(PyTypeObject *type) {
    return (destructor)PyType_GetSlot(type, Py_tp_dealloc) == free_phrase;
}

const pc_phrase_object *pc_as_phrase(PyObject *object) {
    if (object && is_phrase_type(Py_TYPE(object))) return (const pc_phrase_object *)object;
    return PyErr_Format(PyExc_TypeError, "not a phrase"), NULL;
}

PyObject *pc_phrase_tuple(PyObject *iterable) {
    PyObject *phrases = PySequence_Tuple(iterable);
    const PyTypeObject *checked = NULL;
    for (Py_ssize_t i = 0; phrases && i < Py_SIZE(phrases); i++) {
        PyObject *item = PyTuple_GetItem(phrases, i);
        if (Py_TYPE(item) == checked || pc_as_phrase(item))
            checked = Py_TYPE(item);
        else
            Py_CLEAR(phrases);
    }
    return phrases;
}

/* Makes a phrase with the fields of `model`, and steals the reference to `text`. */
static PyObject *new_phrase(PyTypeObject *type, const pc_phrase_object *model, PyObject *text) {
    Py_ssize_t length = 0;
    const char *bytes = text ? PyUnicode_AsUTF8AndSize(text, &length) : NULL;
    pc_phrase_object *made = bytes ? PyObject_New(pc_phrase_object, type) : NULL;
    if (!made) return Py_XDECREF(text), NULL;
    memcpy(&made->own, &model->own, sizeof *made - offsetof(pc_phrase_object, own));
    made->text = text;
    made->own.text = (const uint8_t *)bytes, made->own.length = (uint32_t)length;
    made->own.words = (uint32_t)(made->end - made->first), made->own.kind = (pc_text_kind)made->kind;
    made->own.has_leader = made->styles & PC_PHRASE_HAS_LEADER;
    return (PyObject *)made;
}

static PyObject *make_phrase(const pc_page_data *page, PyTypeObject *type, int32_t id, pc_phrase phrase,
                             float baseline) {
    const pc_segment *segment = &page->content.segments[id];
    const pc_style *style = &page->content.words[segment->words.start + phrase.first].style;
    pc_phrase_object model = {
        .own = {.left = phrase.left,
                .right = phrase.right,
                .baseline = baseline,
                .size = segment->style.size,
                .is_bold = page->content.fonts[style->font].bold_source || style->flags & PC_STYLE_PAINTED_BOLD},
        .segment = id,
        .first = (int)phrase.first,
        .end = (int)phrase.end,
        .mcid = style->mcid,
        .kind = (int)phrase.kind,
        .styles = pc_phrase_styles(page, segment, phrase.text) | (phrase.has_leader ? PC_PHRASE_HAS_LEADER : 0)};
    return new_phrase(type, &model, pc_text_at(page, phrase.text));
}

PyObject *pc_page_phrases(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    PyObject *list;
    PyTypeObject *type;
    pc_phrase_settings s;
    int angle;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "Oi(fff)O!", &list, &angle, &s.between_words, &s.between_numbers,
                          &s.between_typed_words, &PyType_Type, &type))
        return NULL;
    if (!is_phrase_type(type)) return PyErr_Format(PyExc_TypeError, "the record must be Phrase");
    int32_t *ids = pc_read_segment_ids(page, list, &count);
    PyObject *found = ids ? PyList_New(0) : NULL;
    pc_matrix upright = pc_upright_frame(page, angle);
    for (size_t i = 0; found && i < count; i++) {
        const pc_segment *segment = &page->content.segments[ids[i]];
        if (segment->angle != angle && segment->words.length) { /* turned text stays whole, and counts at its middle */
            pc_box box = pc_turn_box(segment->box, &upright);
            pc_phrase whole = {box.x0, box.x1, 0, segment->words.length, PC_TEXT_WORDS, segment->text, false};
            pc_append(&found, make_phrase(page, type, ids[i], whole, (box.y0 + box.y1) / 2));
            continue;
        }
        for (pc_phrase phrase = {0}; found && phrase.end < segment->words.length;) {
            phrase = pc_next_phrase(&page->content, &upright, &s, segment, phrase.end);
            pc_append(&found, make_phrase(page, type, ids[i], phrase, segment->baseline));
        }
    }
    PyMem_Free(ids);
    return found;
}

static PyObject *followed_by(PyObject *self, PyObject *argument) {
    const pc_phrase_object *word = pc_as_phrase(argument);
    if (!word) return NULL;
    pc_phrase_object both = *(pc_phrase_object *)self;
    both.own.left = PC_MIN(word->own.left, both.own.left), both.own.right = PC_MAX(word->own.right, both.own.right);
    both.kind = PC_MIN(both.kind, word->kind), both.end = word->end;
    bool is_mixed = (both.styles ^ word->styles) & ~(unsigned)PC_PHRASE_HAS_LEADER;
    both.styles |= word->styles | (is_mixed ? PC_PHRASE_IS_MIXED : 0);
    return new_phrase(Py_TYPE(self), &both, PyUnicode_FromFormat("%U %U", both.text, word->text));
}

static PyObject *get_middle(PyObject *self, void *Py_UNUSED(closure)) {
    return PyFloat_FromDouble(pc_phrase_middle(&((pc_phrase_object *)self)->own));
}

static PyObject *describe(PyObject *self) {
    return PyUnicode_FromFormat("<Phrase %R>", ((pc_phrase_object *)self)->text);
}

#define FIELD(name) offsetof(pc_phrase_object, name), READONLY, NULL
static PyMemberDef members[] = {
    {"left", T_FLOAT, FIELD(own.left)},
    {"right", T_FLOAT, FIELD(own.right)},
    {"baseline", T_FLOAT, FIELD(own.baseline)},
    {"size", T_FLOAT, FIELD(own.size)},
    {"text", T_OBJECT_EX, FIELD(text)},
    {"kind", T_INT, FIELD(kind)},
    {"bold", T_BOOL, FIELD(own.is_bold)},
    {"segment", T_INT, FIELD(segment)},
    {"first", T_INT, FIELD(first)},
    {"end", T_INT, FIELD(end)},
    {"mcid", T_INT, FIELD(mcid)},
    {"styles", T_UINT, FIELD(styles)},
    {0},
};
static PyGetSetDef properties[] = {{"middle", get_middle, NULL, NULL, NULL}, {0}};
static PyMethodDef methods[] = {{"followed_by", followed_by, METH_O, NULL}, {0}};
static PyType_Slot slots[] = {{Py_tp_dealloc, free_phrase}, {Py_tp_repr, describe},   {Py_tp_members, members},
                              {Py_tp_getset, properties},   {Py_tp_methods, methods}, {0}};

PyType_Spec pc_phrase_spec = {"pdfcore._native._objects.Phrase", sizeof(pc_phrase_object), 0,
                              Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, slots};
