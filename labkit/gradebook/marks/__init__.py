"""From a grades folder to each student's mark, its rows on the site, and the open questions."""
