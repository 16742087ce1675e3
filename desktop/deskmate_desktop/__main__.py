from deskmate_desktop import main

raise SystemExit(main())
