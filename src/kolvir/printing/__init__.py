"""Paper: sheets, screens, cards and books as PDF."""
