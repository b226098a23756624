"""The model path: what a language model is shown, and how far its answer is believed."""
