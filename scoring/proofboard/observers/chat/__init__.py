"""A language model behind an OpenAI-compatible endpoint, as a judge, a probed model or an extractor of evidence."""

from proofboard.observers.chat.observer import ChatObserver
from proofboard.observers.chat.wording import read_prompts

__all__ = ["ChatObserver", "read_prompts"]
