# Reads the inventory, and refuses if another installation declares the thing of that `type`, `place` and `name`.
BEGIN { FS = "\t" }
{ read_inventory_line() }
END { if ((e = rival_for(type, place, name)) > 0) refuse_rival(e) }
