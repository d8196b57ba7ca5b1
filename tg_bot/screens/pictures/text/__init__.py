"""Text as images, in any script and with emoji, from the fonts that we depend on."""
