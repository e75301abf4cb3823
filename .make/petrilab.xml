<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-petrilab-handout">
    <comment>Petrilab handout</comment>
    <icon name="petrilab"/>
    <glob pattern="*.handout"/>
  </mime-type>
</mime-info>
