"""Characters from Commlink6, Genesis, Roll20 and Foundry."""
