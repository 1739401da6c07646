"""What a reader sees on the page."""


def text(page, name):
    return page.text_content(f"#{name}")


def rows(page, table):
    """A table's rows, as dictionaries by heading."""
    read = "rows => rows.map(row => [...row.cells].map(cell => cell.innerText))"
    headings, *body = page.eval_on_selector_all(f"#{table} tr", read)
    return [dict(zip(headings, row, strict=True)) for row in body]


def drawing(page, canvas):
    return page.eval_on_selector(f"#{canvas}", "canvas => canvas.toDataURL()")


def colours(page, canvas, left, top, width, height):
    """The colours within part of a canvas, which is given as shares of the whole."""
    read = """(canvas, shares) => {
        const box = shares.map((share, index) => Math.ceil(share * (index % 2 ? canvas.height : canvas.width)));
        const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        pen.drawImage(canvas, 0, 0);
        return [...new Set(new Uint32Array(pen.getImageData(...box).data.buffer))];
    }"""
    return {
        tuple(pixel.to_bytes(4, "little")[:3])
        for pixel in page.eval_on_selector(f"#{canvas}", read, [left, top, width, height])
    }


#: Makes each canvas keep what was written on it since it was last sized, which clears it.
KEEP_LABELS = """{
    const { fillText, scale } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
        scale(...factors) {
            this.canvas.labels = [];
            scale.apply(this, factors);
        },
        fillText(text, x, y, most) {
            const width = Math.min(this.measureText(text).width, most ?? Infinity);
            this.canvas.labels.push({ text, x, y, left: x - width * ({ right: 1, center: 0.5 }[this.textAlign] ?? 0) });
            fillText.call(this, text, x, y, most);
        },
    });
}"""


def labels(page, canvas):
    """The `text` of everything that is written on a canvas, with its `x`, `y` and `left`."""
    return page.eval_on_selector(f"#{canvas}", "canvas => canvas.labels")


def written(page, canvas):
    return [label["text"] for label in labels(page, canvas)]


def point(page, across, down, canvas="map"):
    """A position on a canvas, from shares of its width and height."""
    box = page.locator(f"#{canvas}").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def slide(page, column):
    page.fill("#slider", str(column))
    return text(page, "whereabouts")


def is_on_screen(page, selector):
    """Whether an element is shown, and all of it lies within the window."""
    box = page.locator(selector).bounding_box()
    window = page.viewport_size
    return box is not None and all(
        -1 <= box[start] <= window[size] - box[size] + 1 for start, size in [("x", "width"), ("y", "height")]
    )


def focused(page):
    return page.evaluate("document.activeElement.id")
