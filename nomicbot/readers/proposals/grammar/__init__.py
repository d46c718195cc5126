"""From English to changes. Nothing here sees a rule."""
