#include "plots/typeset.h"

#include "base/text.h"

/* More than any box holds. Pango's time on one unbroken word grows with its square. */
enum { MOST_CHARACTERS = 2000 };

enum { LONGEST_OPTION = 20 };

PangoLayout *typeset_layout_new(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());

    /* Without hinting, text takes the same room at every scale and in every format. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);

    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    return layout;
}

static void set_attributes(PangoLayout *layout, const char *text)
{
    /* A ligature or an added hyphen would change a name for whoever searches the PDF. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0"));
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));

    /* No line ends inside an option such as --up-to. */
    for (const char *option = text; (option = strstr(option, " -"));) {
        PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
        whole->start_index = (guint)(++option - text);
        whole->end_index = whole->start_index + (guint)MIN(strcspn(option, " "), LONGEST_OPTION);
        pango_attr_list_insert(attributes, whole);
    }
    pango_layout_set_attributes(layout, attributes);
}

static void set_text(PangoLayout *layout, const char *text)
{
    g_autoptr(GString) visible = g_string_new(NULL);
    text_append_visible(visible, text);
    if (g_utf8_strlen(visible->str, -1) > MOST_CHARACTERS) {
        const char *from = g_utf8_offset_to_pointer(visible->str, MOST_CHARACTERS / 2);
        const char *to =
            g_utf8_offset_to_pointer(visible->str + visible->len, -MOST_CHARACTERS / 2);
        gssize start = from - visible->str;
        g_string_insert(g_string_erase(visible, start, to - from), start, "…");
    }
    set_attributes(layout, visible->str);
    pango_layout_set_text(layout, visible->str, (int)visible->len);
}

Extent typeset_measure(Canvas *canvas, const char *text, TextStyle style)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family_static(font, style.monospaced ? "Monospace" : "Sans");
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);

    PangoLayout *layout = canvas->layout;
    pango_layout_set_font_description(layout, font);
    pango_layout_set_width(layout, style.width > 0 ? pango_units_from_double(style.width) : -1);
    pango_layout_set_height(layout, -MAX(style.lines, 1));
    set_text(layout, text);

    int width, height;
    pango_layout_get_size(layout, &width, &height);
    return (Extent){pango_units_to_double(width), pango_units_to_double(height)};
}

static Extent show(Canvas *canvas, Point at, const char *text, TextStyle style, double rise)
{
    Extent extent = typeset_measure(canvas, text, style);
    canvas_set_colour(canvas, style.colour);
    cairo_move_to(canvas->cairo, at.x - extent.width * style.alignment / 2,
                  at.y - extent.height * rise);
    pango_cairo_show_layout(canvas->cairo, canvas->layout);
    cairo_new_path(canvas->cairo);
    return extent;
}

Extent typeset(Canvas *canvas, Point at, const char *text, TextStyle style)
{
    return show(canvas, at, text, style, 0);
}

Extent typeset_centred(Canvas *canvas, Point at, const char *text, TextStyle style)
{
    return show(canvas, at, text, style, 0.5);
}
