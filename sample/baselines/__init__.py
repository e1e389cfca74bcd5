"""Programs that answer the sample from its items and PDFs alone. None may import the content or read gold."""
