"""What the readers of documents share: safe XML, the building of a text, headings and pages."""
