add_criterion_folder(training)
add_dependencies(test_training selfplay train sliding-train)
