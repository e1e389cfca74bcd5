"""Explains why NLTK could not load WordNet, and how to mend that.

This is apart from wordnet.py, whose text is part of METEOR's identity.
"""

from proofboard.problems import Problem, command, python_command


def wordnet_problem(error: Exception) -> Problem:
    download = python_command("-m", "nltk.downloader", "wordnet")
    if refused := getattr(error, "_nltk_refused_writable", ()):
        message = f"METEOR needs WordNet, and NLTK refuses {refused[0]}, as other accounts can write to it"
        return Problem(message, f"Make it yours alone. Run: {command('chmod', '-R', 'go-w', *refused)}")
    if isinstance(error, LookupError) and not getattr(error, "_nltk_found_but_unreadable", ()):
        return Problem("METEOR needs WordNet, which is not installed", f"Run: {download}")
    cause = " ".join(str(error).replace("*", "").split())[:400]
    return Problem(f"METEOR needs WordNet, which is there but cannot be read ({cause})", f"Remove it. Run: {download}")
