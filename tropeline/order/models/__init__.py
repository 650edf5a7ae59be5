"""One file a model. `tropeline.training.model` says what each must hold."""
