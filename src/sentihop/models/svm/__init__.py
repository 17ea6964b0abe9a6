"""Feature+SVM, after Kiritchenko, Zhu, Cherry and Mohammad 2014."""
