"""The full-screen mode: pages drawn on a canvas, with keys and a mouse."""
