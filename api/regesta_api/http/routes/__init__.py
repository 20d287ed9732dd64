"""One module for each subject. Its `router` holds its routes, which are found by themselves."""
