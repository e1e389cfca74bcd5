from manual.pages import DOCS, current_pages

for path, text in current_pages().items():
    if text != path.read_text("utf-8"):
        path.write_text(text, "utf-8", newline="\n")
        print(path.relative_to(DOCS.parent))
