<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="split">
    <names>
        <name language="english" value="Split"/>
    </names>
    <statements>
        <statement charset="UTF-8" language="english" path="statements/english/problem.tex" type="application/x-tex"/>
    </statements>
    <judging input-file="" output-file="" run-count="1">
        <testset name="tests">
            <time-limit>10000</time-limit>
            <memory-limit>268435456</memory-limit>
            <test-count>4</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>
                <test method="manual" group="0" points="0" sample="true"/>
                <test method="manual" group="1" points="30"/>
                <test method="manual" group="2" points="0"/>
                <test method="manual" group="2" points="70"/>
            </tests>
            <groups>
                <group feedback-policy="icpc" name="0" points="0" points-policy="complete-group"/>
                <group feedback-policy="icpc" name="1" points="30" points-policy="complete-group"/>
                <group feedback-policy="icpc" name="2" points="70" points-policy="complete-group">
                    <dependencies>
                        <dependency group="1"/>
                    </dependencies>
                </group>
            </groups>
        </testset>
    </judging>
    <files>
        <resources/>
    </files>
    <assets>
        <checker type="testlib">
            <source path="files/check.cpp" type="cpp.gcc13-64-winlibs-g++20"/>
            <copy path="check.cpp"/>
        </checker>
        <validators>
            <validator>
                <source path="files/validator1.cpp" type="cpp.gcc13-64-winlibs-g++20"/>
            </validator>
        </validators>
        <solutions>
            <solution tag="main">
                <source path="solutions/first.py" type="python.3"/>
            </solution>
            <solution tag="rejected">
                <source path="solutions/ones.py" type="python.3"/>
            </solution>
        </solutions>
    </assets>
</problem>
