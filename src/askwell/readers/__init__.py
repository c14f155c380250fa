"""Files to documents (`files`) and to rows (`rows`)."""
