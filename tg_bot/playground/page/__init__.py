"""A web page on which one person plays everyone in a group of the stand-in."""
