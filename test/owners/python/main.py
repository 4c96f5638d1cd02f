from shop import cart

cart.run()
