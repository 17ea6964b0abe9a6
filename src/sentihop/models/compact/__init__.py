"""Our own model: a small network that knows where the aspect is, averaged with the SVM."""
