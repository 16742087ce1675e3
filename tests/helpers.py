"""Short ways to do what many tests do."""

import json
import subprocess
import sys
import zipfile


def say(space, text, conversation=None, **options):
    """Send a message and return the reply event."""
    *_, reply = space.chats.send(space.conversations.open(conversation), text, **options)
    return reply


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


def write_pdf(path, pages):
    """A small PDF with one text for each page."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for text in pages:
        stream = "BT /F1 12 Tf 72 720 Td 16 TL " + " ".join(f"({line}) Tj T*" for line in text.split("\n")) + " ET"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
        objects.append(f"<<{page}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * page} 0 R" for page in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    data, offsets = "%PDF-1.4\n", []
    for number, body in enumerate(objects, 1):
        offsets.append(len(data))
        data += f"{number} 0 obj\n{body}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n" + "".join(f"{o:010} 00000 n \n" for o in offsets)
    path.write_text(f"{data}{table}trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(data)}\n%%EOF\n")
    return path


def contents_of(folder):
    """Each file under a folder with its bytes or, for an archive, once with those of each member."""
    for file in (file for file in folder.rglob("*") if file.is_file()):
        if file.suffix == ".zip" and zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                yield from ((file, archive.read(name)) for name in archive.namelist())
        else:
            yield file, file.read_bytes()


def files_holding(folder, text):
    """A byte search of a whole folder, in any letter case."""
    holding = (file for file, content in contents_of(folder) if text.lower().encode() in content.lower())
    return [file.name for file in dict.fromkeys(holding)]


def libraries_after(code, *arguments):
    """The installed libraries that a fresh process has imported once it has run this code."""
    report = "\nprint(*(name for name, it in sys.modules.items() if 'site-packages' in repr(it)), file=sys.stderr)"
    found = []
    for script in ("", code):
        command = [sys.executable, "-c", f"import sys\n{script}{report}", *arguments]
        names = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()[-1:]
        found.append({name.partition(".")[0] for name in " ".join(names).split()})
    return {name for name in found[1] - found[0] if not name.startswith("deskmate")}
