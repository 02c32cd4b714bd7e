"""What the keys of the fight do. Each flow is `async def name(table)`, and asks with dialogs."""
