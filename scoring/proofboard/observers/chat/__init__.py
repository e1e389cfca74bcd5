"""These files ask a language model as a judge, as a probed model or as an extractor of evidence.

Open observer.py first. request.py sends one request, replies.py validates the reply, and prompts.py has the prompts.
"""
