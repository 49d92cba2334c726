"""Who the player is: names, devices, claims, and what admins can do about them."""
