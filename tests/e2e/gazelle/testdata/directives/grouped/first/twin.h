#error the wrong twin
