"""The cheapest 72 hours in SMARD's day-ahead prices. usage: plot_prices.py PRICES.csv BORDERS.csv PLAN.png"""

import sys

import gamblor

prices = gamblor.read(sys.argv[1], tz="Europe/Berlin", exclude="∅*")  # That column is an average, not a zone.
plan = gamblor.plan(prices, edges=sys.argv[2], minimize=True, length="72h", move_cost=20)
print(plan)
plan.plot().figure.savefig(sys.argv[3])
