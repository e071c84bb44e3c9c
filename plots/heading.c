#include "plots/heading.h"

enum { GAP = 4, MARK_WIDTH = 16 };

static double indent_of(const Heading *heading)
{
    return heading->tone > TONE_MUTED ? MARK_WIDTH : 0;
}

static TextStyle title_style(const Heading *heading, double width)
{
    return (TextStyle){heading->small ? SIZE_BODY : SIZE_TITLE, COLOUR_INK, .bold = true,
                       .width = width - indent_of(heading), .lines = 3};
}

static TextStyle caption_style(const Heading *heading, double width)
{
    return (TextStyle){heading->small ? SIZE_SMALL + 1 : SIZE_BODY, COLOUR_MUTED, .width = width,
                       .lines = 6};
}

static double height_of(Canvas *canvas, const char *text, TextStyle style)
{
    return text ? typeset_measure(canvas, text, style).height + GAP : 0;
}

double heading_height(Canvas *canvas, const Heading *heading, double width)
{
    return height_of(canvas, heading->title, title_style(heading, width)) +
           height_of(canvas, heading->caption, caption_style(heading, width)) + GAP;
}

void heading_draw(Canvas *canvas, const Heading *heading, Box box)
{
    if (heading->title) {
        TextStyle style = title_style(heading, box.width);
        if (indent_of(heading) > 0)
            canvas_mark(canvas, (Point){box.x + 5, box.y + 0.6 * style.size},
                        mark_of_tone(heading->tone), 4);
        Point at = {box.x + indent_of(heading), box.y};
        box.y += typeset(canvas, at, heading->title, style).height + GAP;
    }
    if (heading->caption)
        typeset(canvas, (Point){box.x, box.y}, heading->caption, caption_style(heading, box.width));
}
