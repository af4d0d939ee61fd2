"""Keys and the mouse, as every display reports them and every screen receives them."""
