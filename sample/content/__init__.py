"""What the sample says. Everything here is model-written and model-labelled."""
