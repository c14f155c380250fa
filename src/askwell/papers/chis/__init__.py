"""Consumer health information search with keyword and embedding features (Veena et al. 2016)."""
