from manual.pages import current_pages

for path, text in current_pages().items():
    if text != path.read_text("utf-8"):
        path.write_text(text, "utf-8", newline="\n")
        print(f"docs/{path.name}")
