"""Every scene but the table's."""
