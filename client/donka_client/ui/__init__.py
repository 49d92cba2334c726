"""What scenes and displays share: the page, the stack of scenes, dialogs and fields."""
