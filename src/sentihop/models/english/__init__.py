"""What several families know of English: word lists, and how to reword a training text."""
