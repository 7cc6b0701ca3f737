"""The attribute auction, the ladders that it leaves, and the secret moves made on them."""
