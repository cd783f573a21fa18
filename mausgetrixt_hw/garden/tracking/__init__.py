"""From settled readings and presses to turns. Nothing here knows a colour or a mouse."""
