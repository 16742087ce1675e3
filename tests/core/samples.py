"""Small documents of each kind, made on the spot."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from deskmate.library.readers import Reader


def read(folder, name, content, **options):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(Reader().read(str(path), **options))


def text_of(sections):
    return "\n".join(section.text for section in sections)


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body):
    return zipped(
        {
            "word/document.xml": '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
            f"<w:body>{body}</w:body></w:document>"
        }
    )


def words(x, y, text):
    return f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n"


def rule(x, y, to_x, to_y):
    return f"{x} {y} m {to_x} {to_y} l S\n"


def pdf(*pages, rotate=0, outline=()):
    """Pages of 600 by 800 points. The outline is a list of titles, each with the index of its page."""
    ids = [4 + 2 * index for index in range(len(pages))]
    first = 4 + 2 * len(pages)
    objects = [
        f"/Type/Catalog/Pages 2 0 R/Outlines<<{f'/First {first} 0 R' if outline else ''}>>",
        f"/Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{number} 0 R' for number in ids)}]",
        "/Type/Font/Subtype/Type1/BaseFont/Helvetica",
    ]
    objects = [f"<<{entries}>>" for entries in objects]
    for number, page in zip(ids, pages, strict=True):
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Rotate {rotate}"
            f"/Resources<</Font<</F 3 0 R>>>>/Contents {number + 1} 0 R>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
    for index, (title, page) in enumerate(outline):
        following = f"/Next {first + index + 1} 0 R" if index + 1 < len(outline) else ""
        objects.append(f"<</Title({title})/Dest[{ids[page]} 0 R/Fit]{following}>>")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()
