add_criterion_folder(training)
add_dependencies(test_training selfplay samples calibrate sliding-train)
