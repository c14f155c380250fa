"""The methods and experiments of the two papers that Askwell builds on."""
