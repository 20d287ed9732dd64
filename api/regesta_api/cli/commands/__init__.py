"""One module for each subject. Its `app` holds its commands, which are found by themselves."""
