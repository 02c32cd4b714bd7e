from tracker.cli import main

if __name__ == "__main__":  # a simulation's workers import this module too
    main()
