"""What a reply was given."""

from deskmate_desktop.receipt.panel import ReceiptPanel

__all__ = ["ReceiptPanel"]
