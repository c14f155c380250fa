"""Model folders, tokenizers and ONNX sessions."""
