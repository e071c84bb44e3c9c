#include "plots/sheet.h"

#include "base/text.h"

enum {
    FOOTER_HEIGHT = 24,
    OMISSIONS_HEIGHT = 100, /* an image has no next page on which to count what it left out */
    FULL_IMAGE = 2600,
    MOST_PAGES = 1000,
    PAGED_QUOTA = 10000,
    PARAGRAPH_LINES = 16,
    PARAGRAPH_GAP = 5,
};

static double page_height(const Sheet *sheet)
{
    return sheet->paged ? PAGE_HEIGHT : TALLEST_IMAGE;
}

void sheet_turn_to(Sheet *sheet, size_t page)
{
    g_clear_pointer(&sheet->canvas.cairo, cairo_destroy);
    sheet->canvas.cairo = cairo_create(sheet->pages->pdata[page]);
    cairo_scale(sheet->canvas.cairo, sheet->scale, sheet->scale);
    cairo_set_line_join(sheet->canvas.cairo, CAIRO_LINE_JOIN_ROUND);
}

static void start_page(Sheet *sheet)
{
    cairo_rectangle_t extent = {0, 0, PAGE_WIDTH * sheet->scale, page_height(sheet) * sheet->scale};
    g_ptr_array_add(sheet->pages,
                    cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent));
    sheet_turn_to(sheet, sheet->pages->len - 1);
    sheet->y = PAGE_MARGIN;
}

Sheet *sheet_new(bool paged, double scale)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){
        .canvas.layout = typeset_layout_new(),
        .paged = paged,
        .scale = scale,
        .pages = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy),
    };
    start_page(sheet);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    cairo_destroy(sheet->canvas.cairo);
    g_object_unref(sheet->canvas.layout);
    g_ptr_array_unref(sheet->pages);
    g_free(sheet);
}

double sheet_room(const Sheet *sheet)
{
    double below = FOOTER_HEIGHT + (sheet->paged ? 0 : OMISSIONS_HEIGHT);
    return page_height(sheet) - PAGE_MARGIN - below - sheet->y;
}

void sheet_make_room(Sheet *sheet, double height)
{
    if (sheet->paged && height > sheet_room(sheet) && sheet->y > PAGE_MARGIN)
        start_page(sheet);
}

Box sheet_take(Sheet *sheet, double height)
{
    sheet_make_room(sheet, height);
    Box box = {PAGE_MARGIN, sheet->y, CONTENT_WIDTH, height};
    sheet->y += height;
    return box;
}

bool sheet_is_full(const Sheet *sheet)
{
    return sheet->paged ? sheet->pages->len >= MOST_PAGES : sheet->y > FULL_IMAGE;
}

size_t sheet_quota(const Sheet *sheet, size_t count, size_t limit)
{
    return MIN(count, sheet->paged ? PAGED_QUOTA : limit);
}

void sheet_add_paragraph(Sheet *sheet, const char *text, Colour colour)
{
    TextStyle style = {SIZE_BODY, colour, .width = CONTENT_WIDTH, .lines = PARAGRAPH_LINES};
    double height = typeset_measure(&sheet->canvas, text, style).height;
    Box box = sheet_take(sheet, PARAGRAPH_GAP + height);
    typeset(&sheet->canvas, (Point){box.x, box.y + PARAGRAPH_GAP}, text, style);
}

void sheet_add_omission(Sheet *sheet, size_t count, const char *noun, const char *breakdown)
{
    if (count == 0)
        return;
    g_autofree char *text = g_strdup_printf(
        "Not shown: %zu more %s%s%s. %s", count, noun, text_plural(count), breakdown,
        sheet->paged ? "A JSON report has every result." : "A PDF report shows more.");
    sheet_add_paragraph(sheet, text, COLOUR_MUTED);
}
