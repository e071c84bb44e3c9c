#include "plots/module.h"

#include "base/error.h"
#include "plots/page.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

static const double A4_WIDTH = 595.276; /* points */
static const double PNG_SCALE = 2;      /* sharp on dense screens */

static cairo_status_t append_bytes(void *out, const unsigned char *bytes, unsigned length)
{
    g_string_append_len(out, (const char *)bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

static Sheet *sheet_of(const Document *document, bool paged, double scale)
{
    Sheet *sheet = sheet_new(paged, scale);
    page_lay_out(sheet, document);
    return sheet;
}

static double image_height(const Sheet *sheet)
{
    return fmin(ceil(sheet->y + PAGE_MARGIN), TALLEST_IMAGE) * sheet->scale;
}

/* On white, because viewers with a dark theme show through anything clear. */
static cairo_status_t print(const Sheet *sheet, cairo_surface_t *surface)
{
    cairo_t *cairo = cairo_create(surface);
    for (guint i = 0; i < sheet->pages->len; i++) {
        cairo_set_source_rgb(cairo, 1, 1, 1);
        cairo_paint(cairo);
        cairo_set_source_surface(cairo, sheet->pages->pdata[i], 0, 0);
        cairo_paint(cairo);
        if (sheet->paged)
            cairo_show_page(cairo);
    }
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status ? status : cairo_status(sheet->canvas.cairo);
}

static bool finish(cairo_surface_t *surface, cairo_status_t status, GError **error)
{
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return !status || fail(error, "cannot draw: %s", cairo_status_to_string(status));
}

static bool write_png(const Document *document, const RenderStyle *style G_GNUC_UNUSED,
                      GString *out, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_of(document, false, PNG_SCALE);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(PAGE_WIDTH * PNG_SCALE), (int)image_height(sheet));
    cairo_status_t status = print(sheet, surface);
    if (!status)
        status = cairo_surface_write_to_png_stream(surface, append_bytes, out);
    return finish(surface, status, error);
}

static bool write_svg(const Document *document, const RenderStyle *style G_GNUC_UNUSED,
                      GString *out, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_of(document, false, 1);
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(append_bytes, out, PAGE_WIDTH, image_height(sheet));
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return finish(surface, print(sheet, surface), error);
}

static bool write_pdf(const Document *document, const RenderStyle *style G_GNUC_UNUSED,
                      GString *out, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_of(document, true, A4_WIDTH / PAGE_WIDTH);
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append_bytes, out, A4_WIDTH,
                                                                   PAGE_HEIGHT * sheet->scale);
    g_autofree char *title = document_headline(document);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, PACKAGE_STRING);
    return finish(surface, print(sheet, surface), error);
}

__attribute__((visibility("default")))
const PlotsModule perfcheck_plots = {write_png, write_pdf, write_svg};
