"""Words and rounds all that a ranking's table shows, for templates/parts/ranking.j2 and site/assets/ranking/.

Start with sheet.py. columns.py has the columns beside the score, and choices.py what the page's controls offer.
"""
