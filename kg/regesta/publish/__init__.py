"""Getting the work out: the public copy, exports, and descriptions of IRIs."""
